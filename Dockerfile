FROM docker.io/library/rust:1.95-bookworm AS build
# `dev` is for trying this file quickly.
ARG PROFILE=dist
WORKDIR /src
COPY . .
RUN cargo install --locked --profile "$PROFILE" --path . --root /out

# SQLite, Lua and the TLS roots are compiled in, so the image needs no packages.
FROM docker.io/library/debian:bookworm-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home raidbook && install -d -m 700 -o raidbook -g raidbook /data
COPY --from=build /out/bin/raidbook /usr/local/bin/raidbook
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["raidbook"]
CMD ["run"]
