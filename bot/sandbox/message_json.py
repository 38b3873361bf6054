"""A message as the Bot API gives it to the bot."""

from bot.sandbox.markup import Entity
from bot.sandbox.messages import Message
from bot.sandbox.users import TELEGRAM
from bot.sandbox.wire import Json
from bot.sandbox.world import World

_CHANNEL = {"id": -1_001_000_000_001, "type": "channel", "title": "Channel"}
_ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}


def message_json(world: World, message: Message, *, with_reply: bool = True) -> Json:
    chat = world.chat_of(message)
    body: Json = {"message_id": message.id, "date": message.date, "chat": chat.to_json()}
    if message.anonymous:
        body |= {"from": _ANONYMOUS_ADMIN, "sender_chat": body["chat"]}
    else:
        body["from"] = message.author.to_json() if message.author else world.bot
    if message.author is TELEGRAM:
        body |= {"sender_chat": _CHANNEL, "is_automatic_forward": True}
    if message.version > 1:
        body["edit_date"] = world.clock.date()
    if message.photo:
        body["photo"] = [message.photo.to_json()]
    if message.document:
        body["document"] = message.document.to_json()
    text_key, entities_key = (
        ("caption", "caption_entities") if message.photo or message.document else ("text", "entities")
    )
    if message.text:
        body[text_key] = message.text
    if message.entities:
        body[entities_key] = [_entity_json(world, entity) for entity in message.entities]
    if message.keyboard:
        body["reply_markup"] = {"inline_keyboard": [[button.to_json() for button in row] for row in message.keyboard]}
    body |= chat.thread_fields(message)
    if not with_reply:
        body.pop("reply_to_message", None)
    elif message.reply_to and (replied := chat.get(message.reply_to)):
        body["reply_to_message"] = message_json(world, replied, with_reply=False)
    return body


def _entity_json(world: World, entity: Entity) -> Json:
    body: Json = {"type": entity.type, "offset": entity.offset, "length": entity.length}
    if entity.url:
        user_id = entity.url.removeprefix("tg://user?id=")
        person = world.people.get(int(user_id)) if user_id.isdecimal() else None
        body |= {"type": "text_mention", "user": person.to_json()} if person else {"url": entity.url}
    return body
