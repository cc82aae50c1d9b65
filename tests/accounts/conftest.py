import pytest

from accounts.models import User
from accounts.signals import guest_adopted
from tests.accounts.steps import PASSWORD


@pytest.fixture
def member(db):
    return User.objects.create_user("리신장인", PASSWORD, email="lee@example.com")


@pytest.fixture
def member_client(client, member):
    client.force_login(member)
    return client


@pytest.fixture
def guest(client, db):
    guest = User.objects.create_guest()
    client.force_login(guest)
    return guest


@pytest.fixture
def on_adoption():
    receivers = []

    def listen(receiver):
        receivers.append(receiver)
        guest_adopted.connect(receiver)

    yield listen
    for receiver in receivers:
        guest_adopted.disconnect(receiver)


@pytest.fixture
def mail_server(settings, mailoutbox):
    settings.MAIL_IS_CONFIGURED = True
    return mailoutbox
