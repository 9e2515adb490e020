"""The site as one ASGI application: pages on a thread pool, sockets on the event loop.

Django's own ASGI handler would open a database connection for every request. A fixed pool keeps them.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

pages: Any = get_wsgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from config.routing import sockets  # noqa: E402
from games.infra.hosting.shares import kinds  # noqa: E402
from games.infra.hosting.shares.requests import FairRequests  # noqa: E402
from games.infra.hosting.shares.sockets import FairSockets  # noqa: E402

# Load every view now. Left to the first request, that time would run on players' clocks.
get_resolver().resolve("/")

application = ProtocolTypeRouter(
    {
        "http": FairRequests(WSGIMiddleware(pages, workers=kinds.THREADS)),
        "websocket": AuthMiddlewareStack(FairSockets(URLRouter(sockets))),
    }
)
