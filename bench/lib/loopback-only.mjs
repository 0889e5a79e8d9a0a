// Nothing a contender does may leave the machine.
const { Socket } = process.getBuiltinModule('node:net');
const { connect } = Socket.prototype;
Socket.prototype.connect = function (...args) {
  const [target] = args.flat();
  const host = typeof target === 'object' ? target.host : args[1];
  if (host !== '127.0.0.1') throw new Error(`refused connection to ${host}`);
  return connect.apply(this, args);
};
