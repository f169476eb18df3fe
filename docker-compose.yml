services:
  mockiverse:
    build: .
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      # Other services in this file reach the server by this name.
      MOCKIVERSE_ALLOWED_HOSTS: mockiverse
      MOCKIVERSE_TOKEN: ${MOCKIVERSE_TOKEN:-}
    volumes:
      - home:/data
      - traces:/data/traces
    restart: unless-stopped

volumes:
  home:
  traces:
