export { CliEventPrinter } from './printer.js';
