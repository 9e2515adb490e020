"""The site as one ASGI application: pages on a thread pool, sockets on the event loop."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Django's own ASGI handler opens a database connection for every request. A fixed pool keeps them.
pages: Any = get_wsgi_application()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from config.routing import sockets  # noqa: E402

application = ProtocolTypeRouter(
    {"http": WSGIMiddleware(pages, workers=8), "websocket": AuthMiddlewareStack(URLRouter(sockets))}
)
