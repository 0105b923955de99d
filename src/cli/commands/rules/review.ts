import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { API } from '../../../shared/api/index.ts';
import { english } from '../../../shared/messages/index.ts';
import { pickNamed } from '../../../shared/named.ts';
import {
  allowsOf,
  awaitsReview,
  REPOSITORY_RULES_FILE,
  type RepositoryFile,
  type RepositoryRules,
} from '../../../shared/repository-rules.ts';
import { quoteWord } from '../../../shared/quoting.ts';
import { board } from '../../board.ts';
import { jsonCommand, type JsonOption } from '../../json-option.ts';
import { EXIT, oneLine, print } from '../../output.ts';
import { agrees } from '../clients/this-machine.ts';
import { ruleLine } from './request.ts';

interface Options extends JsonOption {
  accept?: string;
  withdraw?: boolean;
}

const accept = (id: string, digest: string) => board(API.repositoryRules.accept, { params: { id }, body: { digest } });

function printFile(file: RepositoryFile) {
  for (const folder of file.folders) console.log(oneLine(join(folder, REPOSITORY_RULES_FILE)));
  if (file.fault) return console.log(`  Cannot be read, so work there is denied. ${oneLine(english(file.fault))}`);
  for (const { rule, broad, leavesProject } of file.rules) {
    const warnings = [broad && 'DANGEROUSLY BROAD', leavesProject && 'OUTSIDE THE PROJECT'];
    console.log(`  ${[ruleLine(rule), ...warnings].filter(Boolean).join('  ')}`);
  }
  if (file.rules.length === 0) console.log('  No rules.');
  else if (awaitsReview(file)) console.log('  Its allows do not hold yet. Any denies and asks do.');
  else console.log(allowsOf(file).length > 0 ? '  Reviewed: all of these hold.' : '  All of these hold.');
}

async function offer({ projectId, projectName }: RepositoryRules, digest: string, question: string) {
  const command = `assent rules review ${oneLine(quoteWord(projectName))} --accept ${digest}`;
  if (!process.stdin.isTTY) return console.log(`  ${question} Run: ${command}`);
  if (!(await agrees(question, { byDefault: false }))) return;
  await accept(projectId, digest);
  console.log('Done.');
}

async function review(project: RepositoryRules) {
  for (const file of project.files) {
    printFile(file);
    if (awaitsReview(file)) await offer(project, file.digest, 'Accept these allows?');
  }
  // A broken file yields no rules, so its denies must not be listed as removed.
  if (!project.removed || project.files.some(({ fault }) => fault)) return;
  console.log(`No longer in the file of ${oneLine(project.projectName)}, but still in force:`);
  for (const rule of project.removed.rules) console.log(`  ${ruleLine(rule)}`);
  await offer(project, project.removed.digest, 'Drop these?');
}

async function run(id: string | undefined, options: Options) {
  if (options.accept !== undefined || options.withdraw) {
    if (!id) throw new Error('Name the project.');
    const reply = await (options.accept === undefined
      ? board(API.repositoryRules.withdraw, { params: { id } })
      : accept(id, options.accept));
    return print(options, reply, ({ files }) => (files.length > 0 ? files.forEach(printFile) : console.log('Done.')));
  }
  const all = (await board(API.repositoryRules.list)).projects;
  const named = all.map((each) => ({ id: each.projectId, name: each.projectName, each }));
  const projects = (id ? [pickNamed(named, id, 'project').each] : all).filter(
    ({ files, removed }) => files.length > 0 || removed,
  );
  if (projects.some(({ files }) => files.some(({ fault }) => fault))) process.exitCode = EXIT.failed;
  if (options.json) return print(options, { projects }, () => {});
  if (projects.length === 0) console.log(`There is no ${REPOSITORY_RULES_FILE} in ${id ? 'that' : 'any'} project.`);
  for (const project of projects) await review(project);
}

export function addReviewCommand(rules: Command) {
  jsonCommand(rules, 'review [project]', `Review the rules in a repository's ${REPOSITORY_RULES_FILE}`)
    .option('--accept <digest>', 'accept what an earlier review showed with this digest')
    .addOption(new Option('--withdraw', "take the file's allows out of force again").conflicts('accept'))
    .action(run);
}
