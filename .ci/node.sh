# Sourced: puts Node.js 22 or newer on the PATH, installing it under target/ if need be.
node_home=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/target/node
PATH=$node_home/bin:$PATH
if ! node -e 'process.exit(parseInt(process.versions.node) >= 22 ? 0 : 1)' 2>/dev/null; then
  command -v micromamba >/dev/null ||
    { echo "This needs Node.js 22 or newer on the PATH, or micromamba to install it." >&2; exit 1; }
  micromamba create --quiet --yes --prefix "$node_home" --channel conda-forge nodejs=22 >&2
  hash -r
fi
