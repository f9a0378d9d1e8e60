# Sourced: serves the demo at $url until the script ends, and gives it Node.js and $work.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
work=$here/../target/conformance
mkdir -p "$work"

fail() { printf 'conformance: %s\n' "$*" >&2; exit 1; }
source "$root/.ci/node.sh"

port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close() })')
url=http://127.0.0.1:$port
"$root/foundgine" --help >/dev/null
FOUNDGINE_DEMO_ACTOR=agent-42 "$root/foundgine" demo --serve --port "$port" >"$work/server.log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null; wait "$server" || true' EXIT

SECONDS=0
until node -e 'fetch(process.argv[1]).then(r => process.exit(r.ok ? 0 : 1), () => process.exit(1))' "$url/health/ready"; do
  kill -0 "$server" 2>/dev/null && ((SECONDS < 120)) || fail "The server did not start: $(<"$work/server.log")"
  sleep 0.5
done
