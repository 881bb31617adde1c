# From the repository's root:
#
#   docker build -f deploy/Dockerfile -t hitstop-server .
#
# With --build-arg BINARY=prebuilt it takes a static binary from dist/hitstop-server instead, with
# dist/THIRD-PARTY-LICENSES.txt, and needs no compiler and no registry.
ARG BINARY=compiled

FROM docker.io/library/rust:1.95-bookworm AS compiler
RUN apt-get update && apt-get install -y --no-install-recommends jq musl-tools
WORKDIR /source
COPY Cargo.toml Cargo.lock ./
COPY crates crates
COPY tests tests
COPY .github/release .github/release
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    musl="$(uname -m)-unknown-linux-musl" \
    && rustup target add "$musl" \
    && CARGO_PROFILE_RELEASE_STRIP=symbols \
        cargo build --release --locked --package hitstop-server --target "$musl" \
    && cp "target/$musl/release/hitstop-server" /hitstop-server \
    && bash .github/release/licences >/THIRD-PARTY-LICENSES.txt

# Each of these two holds the binary, the licences and an empty state folder.
FROM scratch AS compiled
COPY --from=compiler /hitstop-server /hitstop-server
COPY --from=compiler /THIRD-PARTY-LICENSES.txt /licenses/
COPY LICENSE-MIT LICENSE-APACHE /licenses/
WORKDIR /state

FROM scratch AS prebuilt
COPY --chmod=755 dist/hitstop-server /hitstop-server
COPY LICENSE-MIT LICENSE-APACHE dist/THIRD-PARTY-LICENSES* /licenses/
WORKDIR /state

FROM ${BINARY} AS chosen

FROM scratch
LABEL org.opencontainers.image.title="Hitstop dedicated server" \
    org.opencontainers.image.licenses="MIT OR Apache-2.0"
COPY --from=chosen /licenses /usr/share/licenses/hitstop
COPY --from=chosen /hitstop-server /usr/local/bin/hitstop-server
# A new volume takes its owner from this folder.
COPY --from=chosen --chown=65532:65532 /state /state
USER 65532:65532
ENV PATH=/usr/local/bin HITSTOP_STATE_DIR=/state
VOLUME /state
EXPOSE 7777/udp
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s CMD ["hitstop-server", "ctl", "health"]
ENTRYPOINT ["hitstop-server"]
