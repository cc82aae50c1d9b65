import pytest

from matches.ladder.graph import MOST_POINTS, plot
from matches.ladder.models import Rating
from matches.ladder.ratings import rate
from tests.ladder.steps import lose_to_bot


def test_first_results_move_a_rating_far_and_later_ones_by_10_to_20(lee, rival):
    moves = []
    for number in range(80):
        (before, after), _ = rate([lee.pk, rival.pk], [number % 2, 1 - number % 2], "quick")
        moves.append(abs(after - before))

    assert min(moves[:3]) > 80
    assert all(10 <= move <= 20 for move in moves[40:])


def test_a_draw_between_newcomers_changes_nothing_shown(lee, rival):
    assert rate([lee.pk, rival.pk], [0, 0], "quick") == [(1500, 1500), (1500, 1500)]


def test_bot_matches_are_unrated(lee):
    match = lose_to_bot(lee)

    assert (match.winner, match.rated) == ("red", False)
    assert not Rating.objects.exists()


@pytest.mark.parametrize("ratings", [[1500], [1500, 1500], [1500, 1617, 1540, 1433, 1502], [-40, 3200]])
def test_a_short_graph_marks_every_point_inside_a_round_scale(ratings):
    graph = plot(ratings)

    assert len(graph.dots) == len(ratings)
    assert all(0 <= x <= 100 and 0 < y < 100 for x, y in graph.points)
    assert 2 <= len(graph.levels) <= 5
    assert all(level % 5 == 0 for level, _ in graph.levels)


def test_a_long_graph_is_thinned_but_keeps_its_ends_and_its_peak():
    ratings = [1500 + number % 7 for number in range(2000)]
    ratings[777] = 1890
    graph = plot(ratings)

    assert len(graph.points) <= MOST_POINTS
    assert (graph.points[0][0], graph.points[-1][0]) == (0, 100)
    assert min(graph.points, key=lambda point: point[1])[0] == pytest.approx(100 * 777 / 1999, abs=0.01)
    assert graph.dots == graph.points[-1:]
