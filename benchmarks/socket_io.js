// A baseline: sends the body of any POST to all its sockets.
const { createServer } = require("node:http");
const { text } = require("node:stream/consumers");
const { Server } = require("socket.io");

const http = createServer(async (request, response) => {
  const body = await text(request);
  response.writeHead(204).end();
  if (body) io.emit("push", body);
});
const io = new Server(http);
http.listen(Number(process.argv[2]), "127.0.0.1");
