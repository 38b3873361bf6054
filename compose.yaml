# Put the token into .env, then: docker compose up --detach --build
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
    # For a webhook, or for health and metrics: set PREFERANS_LISTEN=0.0.0.0:8080 in .env, and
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

volumes:
  redis:
