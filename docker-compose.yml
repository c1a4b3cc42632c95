# Adjutant and its PostgreSQL. Settings come from .env: see .env.example and docs/installing.md.
name: adjutant

services:
  app:
    build: .
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgresql://adjutant:${POSTGRES_PASSWORD:?copy .env.example to .env and set it}@database/adjutant
      # A domain means that Caddy is in front.
      ADJUTANT_PUBLIC_URL: ${ADJUTANT_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      ADJUTANT_BEHIND_PROXY: ${ADJUTANT_BEHIND_PROXY:-${DOMAIN:+true}}
      # With no value here, these are passed on only when they are set.
      ADJUTANT_SMTP_URL:
      ADJUTANT_MAIL_FROM:
      RUST_LOG:
    ports:
      - ${PUBLISH_ON:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
    # The health check, GET /health, comes with the image.
    read_only: true
    cap_drop: [ALL]

  database:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: adjutant
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?copy .env.example to .env and set it}
      # The image's own folder for its data differs from version to version.
      PGDATA: /database
    volumes:
      - database:/database
    healthcheck:
      # Over TCP, because during first set-up a temporary server answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=adjutant]
      interval: 5s
      timeout: 5s
      start_period: 30s

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    depends_on: [app]
    environment:
      DOMAIN: ${DOMAIN:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./packaging/Caddyfile:/etc/caddy/Caddyfile:ro
      # Its certificates.
      - caddy:/data

volumes:
  caddy:
  data:
  database:
