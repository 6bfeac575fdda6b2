FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/batsford && /opt/batsford/bin/pip install --no-cache-dir '/source[postgres]'

FROM python:3.13-slim
COPY --from=build /opt/batsford /opt/batsford
RUN useradd --system --uid 10001 batsford && install -d -o batsford -m 700 /data
ENV PATH=/opt/batsford/bin:$PATH
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["batsford"]
