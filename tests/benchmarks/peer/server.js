// The peer: boardgame.io with a trivial game of 4 kB, in which each move changes one cell.
const { Server, Origins } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const game = {
  name: "cells",
  disableUndo: true,
  setup: () => ({ cells: Array.from({ length: 150 }, (_, id) => ({ id, value: 0, by: -1 })) }),
  moves: {
    mark: ({ G, playerID }, id) => {
      G.cells[id].value += 1;
      G.cells[id].by = Number(playerID);
    },
  },
  turn: { minMoves: 5, maxMoves: 5 },
};

const { DATABASE_URL, PORT } = process.env;
const db = new PostgresStore(DATABASE_URL, { logging: false });
const server = Server({ games: [game], db, origins: [Origins.LOCALHOST] });

const listen = server.app.listen.bind(server.app);
server.app.listen = (port, done) => listen(port, "127.0.0.1", done);
server.run(Number(PORT));
