# From the repository's root:
#
#   docker build -f deploy/Dockerfile -t hitstop-server .
#
# With --build-arg BINARY=prebuilt it takes a static binary from dist/hitstop-server instead, and
# needs no compiler and no registry.
ARG BINARY=compiled

FROM docker.io/library/rust:1.95-bookworm AS compiler
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY crates crates
COPY tests tests
# Naming the target keeps the flag away from procedural macros, which cannot be static.
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    host="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static -C strip=symbols" \
        cargo build --release --locked --package hitstop-server --target "$host" \
    && cp "target/$host/release/hitstop-server" /hitstop-server

# Each of these two holds the binary and an empty state folder.
FROM scratch AS compiled
COPY --from=compiler /hitstop-server /hitstop-server
WORKDIR /state

FROM scratch AS prebuilt
COPY --chmod=755 dist/hitstop-server /hitstop-server
WORKDIR /state

FROM ${BINARY} AS chosen

FROM scratch
LABEL org.opencontainers.image.title="Hitstop dedicated server" \
    org.opencontainers.image.licenses="MIT OR Apache-2.0"
COPY LICENSE-MIT LICENSE-APACHE /usr/share/licenses/hitstop/
COPY --from=chosen /hitstop-server /usr/local/bin/hitstop-server
# A new volume takes its owner from this folder.
COPY --from=chosen --chown=65532:65532 /state /state
USER 65532:65532
ENV PATH=/usr/local/bin HITSTOP_STATE_DIR=/state
VOLUME /state
EXPOSE 7777/udp
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s CMD ["hitstop-server", "ctl", "health"]
ENTRYPOINT ["hitstop-server"]
