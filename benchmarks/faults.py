"""The faults that take too long for the tests, at full length. Any lost or repeated move ends the run with an error.

python -m benchmarks.faults kills embedded|redis [--kills N]
python -m benchmarks.faults outage
"""

import argparse
import asyncio
import time

from benchmarks.measuring import STORES, fresh_stage, report
from tests.support.company import Company
from tests.support.fault_runs import kill_at_random, store_outage


async def kills(store: str, count: int) -> None:
    async with fresh_stage(store) as (stage, _):
        for name, figure in (await kill_at_random(stage, count, tables=4, longest_life=1)).items():
            report(f"{store}: {name}", str(figure))


async def outage() -> None:
    async with fresh_stage("redis") as (stage, redis):
        await stage.start()
        company = await Company(stage, patience=120).start()
        for name, away, back in (("killed", redis.kill, redis.start), ("frozen", redis.freeze, redis.thaw)):
            back_at = []
            await store_outage(company, away, lambda back=back, at=back_at: (back(), at.append(time.monotonic())), 60)
            report(f"Redis {name} for a minute: play goes on after", f"{time.monotonic() - back_at[0]:.1f} s")
        reminded = [p for p in company.people if company.screen(p.chat).version == 1]
        report("players reminded because of the outages", str(len(reminded)), "none", not reminded)
        await company.finish()

        company = await Company(stage).start()
        for name, before in (("in mid-game", redis.thaw), ("with Redis frozen", redis.freeze)):
            await company.move(2)
            before()
            began = time.monotonic()
            await stage.bot.stop()
            report(f"SIGTERM {name}: a clean exit after", f"{time.monotonic() - began:.1f} s")
            redis.thaw()
            await stage.start()
        await company.finish()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("fault", choices=("kills", "outage"))
    parser.add_argument("store", choices=STORES, nargs="?", default="embedded")
    parser.add_argument("--kills", type=int, default=200)
    options = parser.parse_args()
    asyncio.run(kills(options.store, options.kills) if options.fault == "kills" else outage())
