# Vouchdesk with PostgreSQL, Redis and separate workers on one host, for a proxy on that host to publish.
# Put PUBLIC_URL, POSTGRES_PASSWORD (letters and digits) and any other settings in deploy/.env.
name: vouchdesk

x-vouchdesk: &vouchdesk
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://vouchdesk:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgresql/vouchdesk
    REDIS_URL: redis://redis:6379/0
    SERVE_JOBS: "false"
    TRUSTED_PROXIES: 172.29.86.1  # the host, as the containers see it
  volumes:
    - data:/data  # the generated keys and the files, which every process must share
  depends_on:
    postgresql:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *vouchdesk
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 3m  # the first start fetches the language model and fits the matcher
  jobs:
    <<: *vouchdesk
    command: celery -A config worker -Q default
  research:
    <<: *vouchdesk
    command: celery -A config worker -Q research --concurrency 32
  documents:
    <<: *vouchdesk
    command: celery -A config worker -Q documents --concurrency 1

  postgresql:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: vouchdesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgresql:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, vouchdesk]
      interval: 2s
      retries: 30
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]  # it holds only hints and counters

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.86.0/24
          gateway: 172.29.86.1

volumes:
  data:
  postgresql:
