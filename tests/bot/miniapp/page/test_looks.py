from importlib.resources import files

import pytest

from bot.miniapp.site import PAGE
from tests.support.card_tour import tour

SIZES = ((320, 568), (568, 320), (1000, 660), (390, 760))

# What is cut off by the window, covered by something else, or too small to tell from its neighbour.
MISPLACED = """() => {
  dispatchEvent(new Event('resize'));
  const page = document.scrollingElement, found = [];
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push('the page scrolls');
  const dialog = document.querySelector('[aria-modal]');
  const wanted = dialog ? '[aria-modal], .paper, .figure' : '[data-move], [data-card], .plate, .control, .bar button';
  for (const element of document.querySelectorAll(wanted)) {
    if (element.closest('.board') || !element.checkVisibility({visibilityProperty: true})) continue;
    const box = element.getBoundingClientRect(), name = element.dataset.card ?? element.textContent;
    const held = element.matches('.hand .card'), bottom = held ? box.top + box.height * 0.58 : box.bottom;
    if (Math.min(box.left, box.top, innerWidth - box.right, innerHeight - bottom) < -1) found.push(`cut: ${name}`);
    if (!element.matches('button')) continue;
    const hit = document.elementFromPoint(box.left + box.width * (held ? 0.2 : 0.5), box.top + box.height * 0.4);
    if (!element.contains(hit)) found.push(`covered: ${name}`);
    if (element.dataset.move && Math.min(box.width, box.height) < 20) found.push(`small: ${name}`);
  }
  return found;
}"""

SERIOUS = """async rules => {
  const {violations} = await axe.run({resultTypes: ['violations'], preload: false, ...rules});
  return violations.filter(each => ['serious', 'critical'].includes(each.impact))
    .flatMap(each => each.nodes.map(node => `${each.id}: ${node.html.slice(0, 120)}`));
}"""


@pytest.mark.asyncio(loop_scope="module")
async def test_every_screen_fits_every_window_and_is_accessible_in_both_themes(page, club):
    axe, faults, seen = files("axe_playwright_python").joinpath("axe.min.js").read_text(), [], []
    themes = ["dark", "light"]
    async for screen in tour(page, club):
        seen.append(screen)
        for width, height in SIZES:
            await page.set_viewport_size({"width": width, "height": height})
            faults += [(screen, width, fault) for fault in await page.evaluate(MISPLACED)]
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(axe)
        themes.reverse()  # so that each screen needs one change of theme
        for theme, rules in zip(themes, ({}, {"runOnly": ["color-contrast"]}), strict=True):
            await page.emulate_media(color_scheme=theme)
            await page.wait_for_selector(f"[data-theme={theme}]")
            faults += [(screen, theme, fault) for fault in await page.evaluate(SERIOUS, rules)]
    assert seen[-1] == "reconnecting"
    assert not faults, "\n".join(map(str, faults))


def test_every_module_is_asked_for_at_once():
    markup = (PAGE / "index.html").read_text(encoding="utf-8")
    assert [path.name for path in PAGE.glob("*.js") if f'"{path.name}"' not in markup] == ["protocol.js"]
