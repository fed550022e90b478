"""Tests two real servers behind the manual's nginx configuration, with TLS."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosted.cluster import Joust, needs_services, run_cluster
from tests.support.server import Visitor, until

pytestmark = needs_services


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with run_cluster(tmp_path_factory.mktemp("hall"), behind_proxy=True) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def dm(cluster):
    return cluster.dm("gary")


def test_cookies_and_the_players_address_are_for_tls_only(cluster, dm):
    _, page = dm.get(Joust(dm).console + "table/")
    assert f"{cluster.origin}/join/" in page
    assert "Wi-Fi" not in page
    assert [cookie.secure for cookie in dm.cookies] == [True, True]


def test_a_server_prints_no_key_and_answers_plain_http_only_for_its_health(cluster):
    server, guest = cluster.servers[0], Visitor(cluster.servers[0], cluster.tls)
    assert server.printed("Console") == cluster.origin + "/"
    assert guest.get("/healthz") == (200, "ok")
    guest.get("/")
    assert guest.path == "/account/sign-in/"
    assert [cookie.secure for cookie in guest.cookies] == [True]


def test_a_tap_whose_server_is_killed_in_the_midst_of_it_is_done_once_by_the_other(cluster, dm):
    joust = Joust(dm)
    assert dm.post(joust.attacks[0], once="first", value=12)[0] == 204
    with ThreadPoolExecutor() as pool, cluster.locked(joust):
        answer = pool.submit(dm.post, joust.attacks[1], once="second", value=16)
        [server] = until(cluster.waiting_at_the_lock)
        server.kill()
    server.start()
    assert answer.result() == (204, "")
    first, second = cluster.log_entries(joust)
    assert ("rolls 12" in first, "rolls 16" in second) == (True, True)


def test_the_commands_move_a_tournament_from_one_account_to_another(cluster, dm, tmp_path):
    Joust(dm)
    other, file = cluster.dm("dave"), str(tmp_path / "joust.tourney")
    assert "--dm: Name an account" in cluster.tourney("export", file).stderr
    assert cluster.tourney("export", file, "--dm", "gary").returncode == 0
    assert "Allycia and Scud" not in other.get("/")[1]
    assert cluster.tourney("import", file, "--dm", "Dave").returncode == 0
    assert "Allycia and Scud" in other.get("/")[1]
    assert cluster.tourney("account").stdout.split()[:4] == ["dave", "active", "1", "tournament"]


def test_nginx_logs_a_failure_without_the_code_in_its_address(cluster):
    for server in cluster.servers:
        server.kill()
    status, _ = Visitor(cluster, cluster.tls).get("/join/k7secret/", Referer="/join/k7secret/")
    for server in cluster.servers:
        server.start()
    assert status == 502
    assert " 502 " in (cluster.folder / "access.log").read_text()
    assert [log.name for log in cluster.folder.glob("*.log") if "k7secret" in log.read_text()] == []
