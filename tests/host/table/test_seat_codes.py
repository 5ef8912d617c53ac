from functools import partial

from depthdie.table.app import open_table
from depthdie.views.qr_code import qr_code
from depthdie.web.server import serving
from tests.host.table.seat import Seat, live, seated
from tests.support.web import Page


@live
async def test_a_code_hides_the_fight_and_its_seat_moves_the_creature_in_the_view(reef):
    with open_table(reef.path, [], (), partial(serving, lan=False, port=0, team="party")) as app:
        async with app.run_test(size=(80, 24)) as pilot:
            seat = Seat(app, pilot)
            await seat.sees(reef.json("seat --screen")["url"])
            await seat.press("j", "tab")
            url = reef.json("seat Bram")["url"]
            assert f"Bram's seat: {url}" in seat.text
            assert "\n".join(line.plain.rstrip() for line in qr_code(url)) in seat.text
            assert "Shark" not in seat.text
            await seat.press("escape")
            Page(url).post("move", to="E5")
            await seat.sees("Bram moved from E4-3 to E5-3, from its seat.")
            await seat.press("u")
            assert reef.creature("Bram")["cubes"] == [[5, 5, -3]]  # `u` is for the GM's own.


@live
async def test_without_serve_the_key_says_how_to_start_it(reef):
    async with seated(reef) as seat:
        await seat.press("J")
        assert "depthdie table --serve --lan" in seat.words
