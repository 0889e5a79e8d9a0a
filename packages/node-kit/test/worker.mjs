// A program for a pool. It answers with its pid and the number of jobs that it has had.
let count = 0;
process.on('message', (job) => {
  if (job === 'die') process.kill(process.pid, 'SIGTERM');
  else if (job !== 'hang') process.send({ pid: process.pid, count: ++count });
});
