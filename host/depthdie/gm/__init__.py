"""The GM's page. Its port, secret, routes and replies are its own: `web` never imports it."""
