"""The ASGI application: pages by HTTP and pushes by WebSocket, behind one check of the host."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tourney.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from tourney.server.middleware import BehindProxy, OwnHostsOnly  # noqa: E402
from tourney.server.throttle import CodeThrottle  # noqa: E402
from tourney.web.sockets import socket_patterns  # noqa: E402

router = ProtocolTypeRouter({"http": pages, "websocket": URLRouter(socket_patterns)})
application = OwnHostsOnly(BehindProxy(CodeThrottle(router)))
