FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /out/mancalabot ./cmd/mancalabot \
    && mkdir /out/data

# Certificates and an unprivileged user, and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/mancalabot /usr/local/bin/mancalabot
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV MANCALABOT_DB=/data/mancalabot.db
VOLUME /data
ENTRYPOINT ["/usr/local/bin/mancalabot"]
CMD ["serve"]
