services:
  mockiverse:
    build: .
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      # Other services in this file reach the server by this name.
      MOCKIVERSE_ALLOWED_HOSTS: mockiverse
      MOCKIVERSE_TOKEN: ${MOCKIVERSE_TOKEN:-}
    volumes: &volumes
      - home:/data
      # A reader of a SQLite log writes to its index, so the viewer's mount is not read-only either.
      - traces:/data/traces
    restart: unless-stopped

  viewer:
    build: .
    command: ["view"]
    ports:
      - "127.0.0.1:8001:8001"
    environment:
      MOCKIVERSE_VIEW_HOST: 0.0.0.0
      # Unless this is set, `docker compose logs viewer` shows a new one at each start.
      MOCKIVERSE_VIEW_TOKEN: ${MOCKIVERSE_VIEW_TOKEN:-}
      # The port that the image's health check asks.
      MOCKIVERSE_PORT: "8001"
    volumes: *volumes
    depends_on:
      mockiverse:
        condition: service_healthy
    restart: unless-stopped

volumes:
  home:
  traces:
