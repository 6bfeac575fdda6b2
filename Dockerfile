FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/batsford && /opt/batsford/bin/pip install --no-cache-dir '/source[postgres]'

FROM python:3.13-slim
COPY --from=build /opt/batsford /opt/batsford
RUN useradd --system --uid 10001 batsford && install -d -o batsford -m 700 /data
ENV PATH=/opt/batsford/bin:$PATH METRICS_PORT=9100
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=2m CMD ["python", "-c", \
    "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"METRICS_PORT\"]}/healthz', timeout=20)"]
ENTRYPOINT ["batsford"]
