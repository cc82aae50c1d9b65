import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matches.balance.merging import INCOMING, merge
from matches.balance.tables import Skill

Q = Skill, ("lee_sin.Q",)
LISTS = st.lists(st.integers(1, 3), min_size=1, max_size=4)


def merged(base, draft, incoming, field="cost"):
    return merge(base={Q: {field: base}}, draft={Q: {field: draft}}, incoming={Q: {field: incoming}})


@pytest.mark.parametrize(
    ("base", "draft", "incoming", "result", "conflicts"),
    [
        ([1, 2, 3], [9, 2, 3], [1, 2, 8], [9, 2, 8], []),
        ([5], [5, 5, 4], [6, 5, 5], [6, 5, 4], []),
        ([5], [5, 5, 4], [6], [6, 6, 4], [3]),
        ([1, 2], [1, 2, 3], [9, 2], [9, 2, 3], []),
        ([1, 2, 3], [1, 2], [1, 2, 3, 4], [1, 2], [0]),
        ([1, 2], [7], [7, 7], [7], []),
    ],
)
def test_each_rank_is_a_cell(base, draft, incoming, result, conflicts):
    both = merged(base, draft, incoming)

    assert (both.result({})[Q]["cost"], [each.rank for each in both.conflicts]) == (result, conflicts)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(LISTS, LISTS, st.sampled_from(["cost", "rank_levels"]))
def test_a_change_of_one_side_alone_arrives_as_it_is(old, new, field):
    for both in (merged(old, old, new, field), merged(old, new, old, field), merged(old, new, new, field)):
        assert (both.result({})[Q][field], both.conflicts) == (new, [])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(LISTS, LISTS, LISTS)
def test_the_result_does_not_depend_on_which_side_came_first(base, one, other):
    first, second = merged(base, one, other, "rank_levels"), merged(base, other, one, "rank_levels")

    assert first.result({}) == second.result({each.id: INCOMING for each in second.conflicts})
