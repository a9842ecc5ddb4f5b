// Requests for the text on screen, which run as they are whatever the text holds.

const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;

// A terminal may act on a control or direction character that is pasted into it.
const literal = (text) =>
  JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export const curl = (url, text) =>
  `curl ${url.includes("[") ? "--globoff " : ""}${shellWord(url)} \\
  -d ${shellWord(`{"instances": [${literal(text)}]}`)}`;

export const python = (url, text) => `import json
from urllib.request import urlopen

url = ${literal(url)}
text = ${literal(text)}
body = json.dumps({"instances": [text]}).encode()
answer = json.load(urlopen(url, body))
print(answer["predictions"][0]["target"])`;
