# Two servers behind nginx. docs/hosting.md says what goes in .env and tls/.
name: tourney

x-server: &server
  build:
    context: ../..
    dockerfile: docs/hosting/Dockerfile
  environment:
    DATABASE_URL: postgres://tourney:${POSTGRES_PASSWORD:?Set it in .env}@postgres:5432/tourney
    REDIS_URL: redis://redis:6379
    TOURNEY_URL: ${TOURNEY_URL:?Set it in .env}
    TOURNEY_SECRET_KEY: ${TOURNEY_SECRET_KEY:?Set it in .env}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  restart: unless-stopped

services:
  tourney-1: *server
  tourney-2: *server

  proxy:
    image: nginx:stable
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
    depends_on:
      # nginx looks its servers up only as it starts, so it restarts when they are replaced.
      tourney-1: { condition: service_healthy, restart: true }
      tourney-2: { condition: service_healthy, restart: true }
    restart: unless-stopped

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: tourney
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - tournaments:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tourney]
      interval: 5s
      start_period: 60s
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  tournaments:
