// Loaded into each command of a guide. Every name leads to loopback, where the ports of HTTPS and mail are those of the
// test's own servers, and the clock shows the guide's day.
const dns = require("node:dns");
const { syncBuiltinESMExports } = require("node:module");
const { Socket } = require("node:net");

const { ports, aheadMs } = JSON.parse(process.env.GUIDE);

const { lookup } = dns;
dns.lookup = (_name, ...rest) => lookup("127.0.0.1", ...rest);
syncBuiltinESMExports();

const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [options] = args.flat();
  if (options.port in ports) options.port = ports[options.port];
  else if (options.host !== "127.0.0.1") throw new Error(`Nothing stands in for ${options.host}:${options.port}.`);
  return connect.apply(this, args);
};

const { now } = Date;
Date.now = () => now() + aheadMs;
