from bot.runtime.game_clock import Uptime


async def pass_time(core, seconds):
    """Move the game clock on, as if that long had passed with the bot running."""
    await core.documents.update(Uptime, "uptime", lambda uptime: setattr(uptime, "lost", uptime.lost - seconds))
    await core.clock.beat()
