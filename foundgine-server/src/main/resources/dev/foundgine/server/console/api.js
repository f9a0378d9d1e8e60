// The server, as the holder of one token. The token lives in this variable and nowhere else.

let token = "";

export function useToken(next) {
  token = next.trim();
}

/** Parses JSON so that a number is written again with the digits that it came with. */
export function parse(text) {
  return JSON.parse(text, (key, value, context) =>
    typeof value === "number" && context && String(value) !== context.source ? JSON.rawJSON(context.source) : value);
}

/** Resolves to an answer, whatever happens. A body that is a string is sent as it stands. */
export async function call(path, body) {
  try {
    const response = await fetch(`foundgine/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    return parse(await response.text());
  } catch (failure) {
    return { status: "unavailable", errors: [{ message: "The request could not be sent, or got no answer.", hint: failure.message }] };
  }
}

/** Gives a function that says whether no later view has been started since. */
export function latestOf() {
  let latest = 0;
  return () => {
    const mine = ++latest;
    return () => mine === latest;
  };
}
