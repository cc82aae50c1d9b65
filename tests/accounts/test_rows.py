import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts import rows
from accounts.models import User

pytestmark = pytest.mark.django_db


def test_a_row_is_read_as_the_orm_would():
    User.objects.create_user("소환사", sound=True, last_login=timezone.now())

    read, expected = (
        vars(each) for each in (rows.first(User, "username = %s", "소환사"), User.objects.first())
    )

    assert vars(read.pop("_state")) == vars(expected.pop("_state"))
    assert read == expected


def test_a_key_finds_no_user_that_is_missing_or_outside_the_group():
    user = User.objects.create_user("소환사")
    with pytest.raises(User.DoesNotExist):
        User.objects.get(pk=user.pk + 1)
    with pytest.raises(User.DoesNotExist):
        Group.objects.create(name="empty").user_set.get(pk=user.pk)
