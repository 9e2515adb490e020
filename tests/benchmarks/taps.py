"""From a move's last tap to the painted, confirmed board, on a phone's screen with a slowed processor."""

import asyncio
import json
from contextlib import asynccontextmanager

from playwright.async_api import TimeoutError, async_playwright

from tests.browser.conftest import CHROMIUM

SLOWDOWN = 4
SETTLE_SECONDS = 0.6  # Pieces finish moving, as they would while a player thinks.
PHONE = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}

# A message posted from an animation frame is handled once that frame is painted.
STOPWATCH = """() => {
    sessionStorage.clear();
    window.submitted = false;
    addEventListener("submit", () => (submitted = true), { once: true, capture: true });
    onpointerup = (event) => (window.tappedAt = event.timeStamp);
    window.painted = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => resolve(performance.now() - tappedAt);
                port2.postMessage(null);
            });
        });
        observer.observe(document.getElementById("table"), { attributeFilter: ["data-revision"] });
    });
}"""
PATH_OF = """move => window.legalMoves
    ? legalMoves().find((legal) => legal.move === move).paths[0] ?? []
    : [...document.querySelectorAll("[data-paths]")].find((button) => button.value === move)
        .dataset.paths.split("|")[0].split(" ").filter(Boolean)"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM)


@asynccontextmanager
async def phone_at(browser, table):
    """The first seat's page."""
    async with await browser.new_context(color_scheme="dark", **PHONE) as context:
        await context.add_cookies([{"name": "sessionid", "value": table.sessions[0], "url": table.site.url}])
        page = await context.new_page()
        await page.goto(table.site.url + table.path)
        await page.wait_for_selector("body[data-connected]", state="attached")
        devtools = await context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield page


async def tap(page, selector):
    target = page.locator(selector).filter(visible=True).first
    if await page.locator(".panel.has-lit").filter(has=page.locator(selector)).count():
        try:
            await target.tap(trial=True, timeout=500)
        except TimeoutError:  # It is in a panel that is still small.
            await page.locator(".panel").filter(has=page.locator(selector)).locator(".panel-open").first.tap()
    await asyncio.sleep(SETTLE_SECONDS / 2)
    await page.evaluate("sessionStorage.clear()")  # Or a tap on the last one's spot would count as a slip.
    await target.tap()


async def time_move(page, move):
    """Milliseconds."""
    await asyncio.sleep(SETTLE_SECONDS / 2)
    await page.evaluate(STOPWATCH)
    for key in await page.evaluate(PATH_OF, move):
        await tap(page, f'[data-tap="{key}"].is-offered')
    if not await page.evaluate("submitted"):
        await tap(page, f"#bar button[name=move][value={json.dumps(move, ensure_ascii=False)}]")
    return await asyncio.wait_for(page.evaluate("painted"), 30)


async def time_moves(browser, table, count, every=3):
    """The first seat taps one in `every` of its moves. The other moves come over sockets."""
    times, own_moves = [], 0
    async with table.connected(), phone_at(browser, table) as page:
        while len(times) < count and not table.done:
            seat, move, _ = table.moves[table.made]
            own_moves += seat == 0
            if seat or own_moves % every:
                await table.move()
                await asyncio.sleep(0.025)
                continue
            await page.wait_for_selector(
                f"#table[data-revision='{table.pages[0].revision}']", state="attached"
            )
            times.append(await table.moved_elsewhere(time_move(page, move)))
    return times
