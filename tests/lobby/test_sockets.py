import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.harness.visitor import Visitor
from tests.lobby.steps import CASUAL, SPELLS, backdate_tickets, destination, eventually, hear, path_of, sql


def test_the_lobby_sends_only_what_changed_as_a_room_becomes_a_match(server):
    host, friend = Visitor(server), Visitor(server)
    with Visitor(server).socket("/ws/lobby/") as lobby:
        assert "열린 방이 없습니다" in hear(lobby, 'id="rooms"')

        room = path_of(host.post("/play/invite/", {"listed": ""}))
        opened = lobby.recv(30)
        assert room in opened
        assert 'id="matches"' not in opened

        for player in (host, friend):
            player.post(f"{room}ready/", {"spells": SPELLS})
        assert room in hear(lobby, 'id="matches"')


def test_only_its_host_gets_the_banner_of_a_room_and_it_follows_the_room(server):
    host = Visitor(server)
    room = path_of(host.post("/play/invite/"))
    with host.socket("/ws/lobby/") as own, Visitor(server).socket("/ws/lobby/") as strangers:
        assert room in hear(own, 'id="banner"')
        assert room not in hear(strangers, 'id="banner"')

        host.post(f"{room}leave/")

        assert room not in hear(own, 'id="banner"')


def test_both_tabs_follow_a_pairing_made_in_a_process_whose_notifications_never_arrive(server, start_server):
    first, second = Visitor(server), Visitor(start_server(server.data_dir))
    first.post("/queue/join/", CASUAL)
    with first.socket("/ws/queue/") as one_tab, first.socket("/ws/queue/") as other_tab:
        hear(other_tab, 'data-state="searching"')

        second.post("/queue/join/", CASUAL)

        assert destination(one_tab) == destination(other_tab) == path_of(second.get("/queue/"))


def test_the_server_pairs_a_player_who_comes_back_after_half_a_minute(server):
    away, here = Visitor(server), Visitor(server)
    away.post("/queue/join/", CASUAL)
    backdate_tickets(server, "seen_at", 30)
    assert path_of(here.post("/queue/join/", CASUAL)) == "/queue/"

    with here.socket("/ws/queue/") as waiting, away.socket("/ws/queue/") as returned:
        assert destination(waiting) == destination(returned)


def test_the_queue_has_a_deadline_with_its_player_gone(server):
    player = Visitor(server)
    player.post("/queue/join/", CASUAL)

    backdate_tickets(server, "seen_at", 46)

    assert eventually(lambda: not sql(server, "SELECT * FROM matches_ticket"))
    with player.socket("/ws/queue/") as returned:
        assert 'data-state="ended"' in hear(returned, 'id="search"')


def test_the_queue_socket_needs_a_player(server):
    with Visitor(server).socket("/ws/queue/") as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(30)

    assert closed.value.rcvd.code == 4401


def test_a_block_takes_a_room_out_of_an_open_lobby_for_that_player_alone(server):
    host, pest = Visitor(server), Visitor(server)
    pest.sign_up("lobby-pest")
    room = path_of(host.post("/play/invite/", {"listed": ""}))
    with pest.socket("/ws/lobby/") as lobby:
        assert room in hear(lobby, 'id="rooms"')

        host.post("/players/lobby-pest/block/", {"blocked": "on"})

        assert room not in hear(lobby, 'id="rooms"')
        with Visitor(server).socket("/ws/lobby/") as strangers:
            assert room in hear(strangers, 'id="rooms"')


def test_a_new_pick_sends_the_opponent_nothing(server):
    host, friend = Visitor(server), Visitor(server)
    room = path_of(host.post("/play/invite/"))
    friend.post(f"{room}ready/", {"spells": SPELLS})
    address = room.replace("/m/", "/ws/room/")
    with host.socket(address) as hosts, friend.socket(address) as friends:
        for socket in (hosts, friends):
            hear(socket, 'id="seats"')

        friend.post(f"{room}ready/", {"spells": SPELLS, "champion": "ahri"})
        hear(friends, "ahri")
        friend.post(f"{room}leave/")

        assert 'id="goto"' in hosts.recv(30)
