# The game behind Caddy, with HTTPS. Put SHEEPSHEAD_SITE=your.site.name in .env beside this file, and
# run `docker compose up -d` here. docs/hosting.md has the rest.

x-service: &service
  restart: unless-stopped
  # On a network of Docker's, every IPv6 visitor can seem to come from its gateway, and so share one
  # address's limits. On the machine's own, Caddy sees who is calling, and the firewall applies.
  network_mode: host
  ulimits:
    nofile: 65536
  logging:
    driver: local # It rotates its files.

services:
  sheepshead:
    <<: *service
    build: ..
    init: true
    stop_grace_period: 30s
    volumes:
      - games:/data
    environment:
      # Only this machine can reach the game, so every visitor comes through Caddy.
      - SHEEPSHEAD_HOST=127.0.0.1
      - SHEEPSHEAD_TRUSTED_PROXIES=127.0.0.1
      - SHEEPSHEAD_DATABASE=${SHEEPSHEAD_DATABASE:-sqlite:////data/sheepshead.db}
      - SHEEPSHEAD_RUNTIME=/opt/sheepshead/runtime
      # These come from .env, if they are there.
      - SHEEPSHEAD_ACCESS_LOG
      - SHEEPSHEAD_BOT_WORKERS
      - SHEEPSHEAD_CONTACT
      - SHEEPSHEAD_KEEP_BACKUPS
      - SHEEPSHEAD_KEEP_DAYS
      - SHEEPSHEAD_METRICS_HOST
      - SHEEPSHEAD_METRICS_PORT
      - SHEEPSHEAD_OPEN_TABLES
      - SHEEPSHEAD_SITE

  caddy:
    <<: *service
    image: caddy:2
    command: ["sh", "-c", "sh /etc/caddy/check-site && exec caddy run --config /etc/caddy/Caddyfile"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./check-site:/etc/caddy/check-site:ro
      - certificates:/data
    environment:
      - SHEEPSHEAD_SITE=${SHEEPSHEAD_SITE:?Put SHEEPSHEAD_SITE=your.site.name in deploy/.env}

volumes:
  games:
    name: sheepshead
  certificates:
    name: sheepshead-certificates
