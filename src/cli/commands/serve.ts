import { InvalidArgumentError, type Command } from 'commander';
import { Settings } from '../../shared/settings.ts';

function parsePort(text: string): number {
  const port = Settings.shape.port.safeParse(/^\d+$/.test(text) ? Number(text) : undefined);
  if (!port.success) throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
  return port.data;
}

export function addServeCommand(program: Command) {
  program
    .command('serve')
    .description('Run the gate without a window, and offer its screens to a browser')
    .option('--port <number>', 'the port; 0 picks a free one (default: the setting, at first 8417)', parsePort)
    .option('--json', 'print one line of JSON when ready')
    .action(async ({ port, json }: { port?: number; json?: boolean }) => {
      const { serve } = await import('../../main/api/serve.ts');
      const { gate, ...ready } = await serve({ port });
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void gate.close());

      if (json) return console.log(JSON.stringify(ready));
      console.log(`Assent is listening on ${ready.url}\nOpen the console (this link works once): ${ready.consoleUrl}`);
      if (ready.boardKey) console.log(`Your board key (shown only now; keep it from agents): ${ready.boardKey}`);
    });
}
