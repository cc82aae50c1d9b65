import pytest
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User
from matches.balance.apps import DESIGNERS


def designer_named(nickname):
    user = User.objects.create_user(nickname)
    user.groups.add(Group.objects.get(name=DESIGNERS))
    client = Client(headers={"accept-language": "en"})
    client.force_login(user)
    client.user = user
    return client


@pytest.fixture
def designer(db):
    """An English-speaking client, signed in as `designer.user`, who is in the designers' group."""
    return designer_named("Tuner")
