# Put the token into .env, then: docker compose up --detach --build
# For the card table or a webhook, add --profile https before `up`: see docs/running.md.
services:
  bot:
    build: .
    restart: unless-stopped
    init: true
    env_file:
      - path: .env
        required: false
    environment:
      TELEGRAM_BOT_TOKEN: ${TELEGRAM_BOT_TOKEN:-}
      REDIS_URL: redis://redis:6379
    # For a TLS proxy of your own, or for health and metrics: set PREFERANS_LISTEN=0.0.0.0:8080 in .env, and
    # ports: ["127.0.0.1:8080:8080"]
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # A move is on disk before it is confirmed, and a full Redis refuses writes instead of forgetting games.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
      start_period: 1m

  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    environment:
      CADDY_DOMAIN: ${CADDY_DOMAIN:-localhost}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      # Certificates are kept, since an authority issues only a few a week for one name.
      - caddy:/data

volumes:
  redis:
  caddy:
