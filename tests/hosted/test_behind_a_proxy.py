"""Two real servers behind the manual's nginx, with TLS."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosted.hall import Joust, hall_in, needs_services
from tests.support.server import Visitor, until

pytestmark = needs_services


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with hall_in(tmp_path_factory.mktemp("hall"), behind_proxy=True) as hall:
        yield hall


@pytest.fixture(scope="module")
def dm(hall):
    return hall.dm("gary")


def test_cookies_and_the_players_address_are_for_tls_only(hall, dm):
    _, page = dm.get(Joust(dm).console + "table/")
    assert f"{hall.origin}/join/" in page
    assert "Wi-Fi" not in page
    assert [cookie.secure for cookie in dm.cookies] == [True, True]


def test_a_server_prints_no_key_and_answers_plain_http_only_for_its_health(hall):
    server, guest = hall.servers[0], Visitor(hall.servers[0], hall.tls)
    assert server.printed("Console") == hall.origin + "/"
    assert guest.get("/healthz") == (200, "ok")
    guest.get("/")
    assert guest.path == "/account/sign-in/"
    assert [cookie.secure for cookie in guest.cookies] == [True]


def test_a_tap_whose_server_is_killed_in_the_midst_of_it_is_done_once_by_the_other(hall, dm):
    joust = Joust(dm)
    assert dm.post(joust.attacks[0], once="first", value=12)[0] == 204
    with ThreadPoolExecutor() as pool, hall.locked(joust):
        answer = pool.submit(dm.post, joust.attacks[1], once="second", value=16)
        [server] = until(hall.waiting_at_the_lock)
        server.kill()
    server.start()
    assert answer.result() == (204, "")
    first, second = hall.log_entries(joust)
    assert ("rolls 12" in first, "rolls 16" in second) == (True, True)


def test_the_commands_move_a_tournament_from_one_account_to_another(hall, dm, tmp_path):
    Joust(dm)
    other, file = hall.dm("dave"), str(tmp_path / "joust.tourney")
    assert "--dm: Name an account" in hall.tourney("export", file).stderr
    assert hall.tourney("export", file, "--dm", "gary").returncode == 0
    assert "Allycia and Scud" not in other.get("/")[1]
    assert hall.tourney("import", file, "--dm", "Dave").returncode == 0
    assert "Allycia and Scud" in other.get("/")[1]
    assert hall.tourney("account").stdout.split()[:4] == ["dave", "active", "1", "tournament"]


def test_nginx_logs_a_failure_without_the_code_in_its_address(hall):
    for server in hall.servers:
        server.kill()
    status, _ = Visitor(hall, hall.tls).get("/join/k7secret/", Referer="/join/k7secret/")
    for server in hall.servers:
        server.start()
    assert status == 502
    assert " 502 " in (hall.folder / "access.log").read_text()
    assert [log.name for log in hall.folder.glob("*.log") if "k7secret" in log.read_text()] == []
