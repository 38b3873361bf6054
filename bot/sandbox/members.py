"""The Bot API's ChatMember objects, with every field that their status requires."""

from collections.abc import Collection

from bot.sandbox.wire import Json

_ADMIN_RIGHTS = (
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
    "can_send_welcome_messages",
)
_MEMBER_RIGHTS = (
    "can_send_audios",
    "can_send_videos",
    "can_send_video_notes",
    "can_send_voice_notes",
    "can_send_polls",
    "can_send_other_messages",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
)
_POSTING_RIGHTS = {"text": "can_send_messages", "photo": "can_send_photos", "document": "can_send_documents"}
_BY_STATUS: dict[str, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {"is_anonymous": False, "can_be_edited": False, **dict.fromkeys(_ADMIN_RIGHTS, True)},
    "member": {},
    "restricted": {"is_member": True, "until_date": 0, **dict.fromkeys(_MEMBER_RIGHTS, False)},
    "left": {},
    "kicked": {"until_date": 0},
}


def member_json(user: Json, status: str, denied: Collection[str] = ()) -> Json:
    body = {"status": status, "user": user, **_BY_STATUS[status]}
    if status == "restricted":
        body |= {right: kind not in denied for kind, right in _POSTING_RIGHTS.items()}
    return body
