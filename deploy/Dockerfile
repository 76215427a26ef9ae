# From the top of the checkout: docker build -f deploy/Dockerfile -t vouchdesk .
FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/vouchdesk
COPY . /src
RUN /opt/vouchdesk/bin/pip install --no-cache-dir --constraint /src/requirements.txt /src

FROM python:3.11-slim-bookworm
COPY --from=build /opt/vouchdesk /opt/vouchdesk
RUN useradd --system --uid 10001 vouchdesk && install -d -o vouchdesk -m 700 /data
USER vouchdesk
WORKDIR /data
VOLUME /data
ENV PATH=/opt/vouchdesk/bin:$PATH DATA_DIR=/data HOST=0.0.0.0 PYTHONUNBUFFERED=1
# The language model and the fitted matcher stay on the volume, where every container shares them.
ENV XDG_CACHE_HOME=/data/cache
EXPOSE 8000
CMD ["vouchdesk", "serve"]
