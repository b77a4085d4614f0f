services:
  wrapwatch:
    build: .
    # WRAPWATCH_TOKEN, TZ and the secrets that watches refer to, as NAME=value lines.
    env_file: .env
    environment:
      WRAPWATCH_TOKEN: ${WRAPWATCH_TOKEN:?Put a token of 20 characters or more in .env}
      WRAPWATCH_LOG_FORMAT: json
    # The console has no TLS, so only this machine reaches it.
    ports:
      - 127.0.0.1:7463:7463
    volumes:
      - data:/data
    # An init process reaps what a browser leaves behind.
    init: true
    restart: unless-stopped
    # Time to finish the checks in hand.
    stop_grace_period: 2m

volumes:
  data:
    # The same, whatever the checkout is called.
    name: wrapwatch-data
