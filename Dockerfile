# The compiler is needed for the solver, and stays behind in this stage.
FROM python:3.11-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /src
COPY pyproject.toml setup.py README.md ./
COPY engine engine
COPY bot bot
RUN python -m venv /opt/preferans && /opt/preferans/bin/pip install --no-cache-dir .
# An install that could not compile the solver goes on with a slow one; an image must not.
RUN /opt/preferans/bin/python -I -c "from engine.solver import search; assert search.__file__.endswith('.so')"

FROM python:3.11-slim
# With FriBiDi, Pillow draws Hebrew and Arabic names.
RUN apt-get update && apt-get install --yes --no-install-recommends libfribidi0 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home --home-dir /data preferans && install -d -o preferans -m 700 /data
COPY --from=build /opt/preferans /opt/preferans
ENV PATH=/opt/preferans/bin:$PATH XDG_DATA_HOME=/data PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["preferans"]
CMD ["run"]
