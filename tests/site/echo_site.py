"""The `iblol` command with one more socket, which reports what it sees."""

import os

import django
from channels.generic.websocket import JsonWebsocketConsumer
from django.db import connection
from django.urls import path

import manage


class Echo(JsonWebsocketConsumer):
    last_connection = None

    def receive(self, text_data=None, bytes_data=None):
        if text_data == "flood":
            for number in range(200):
                self.send(f"{number:05}" * 20_000)
            return
        connection.ensure_connection()
        reused, self.last_connection = connection.connection is self.last_connection, connection.connection
        self.send_json({"user": str(self.scope["user"]), "text": text_data, "reused": reused})


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from matches.routing import websocket_urlpatterns

    websocket_urlpatterns.append(path("echo/", Echo.as_asgi()))
    manage.main()
