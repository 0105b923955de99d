import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { test } from 'node:test';
import { withoutWrittenText } from '../../../src/main/audit/heredocs.ts';
import { redact, redactorFor } from '../../../src/main/audit/redact.ts';

const SECRET = 'q7Vx2Lm9Zr4Tb8Kd';
const lines = (text) => text.trim().split('\n');

/** `§` is the secret, and all that may be hidden. */
const LABELLED = lines(String.raw`
curl -H "Authorization: Bearer §" https://api.example.com/v1
curl -H 'authorization: Basic §' https://api.example.com
curl -H "Authorization: token §" https://api.example.com
curl -H "Authorization: §" https://api.example.com
curl -H "X-Api-Key: §" -H "Accept: text/plain" https://api.example.com
curl -H 'PRIVATE-TOKEN: §' https://gitlab.example.com
curl -H X-Api-Key:§ https://api.example.com
curl -b session=§ https://example.com
curl -u deploy:§ https://example.com
curl -su deploy:§ https://example.com
curl -d 'user=dev&password=§&next=1' https://example.com
curl -d '{"user":"dev","password":"§","stay":true}' https://example.com
curl -d "{\"client_secret\": \"§\", \"scope\": \"read\"}" https://example.com
curl "https://example.com/v1?api_key=§&page=2"
curl "https://example.com/v1?page=2&access_token=§"
curl "https://store.example.com/a.zip?sv=1&sig=§"
git clone https://dev:§@git.example.com/shop.git
psql postgres://shop:§@db.example.com:5432/shop
redis-cli -u redis://:§@cache.example.com
redis-cli -h cache -a § ping
deploy --password=§ --force
deploy --password § --force
T=§; deploy --token "$T"
deploy --api-key "§" production
deploy --client-secret='§' production
mysql -u root -p§ shop
sshpass -p § ssh build.example.com
docker login -u dev -p § registry.example.com
echo § | docker login --password-stdin registry.example.com
gh secret set DEPLOY --body §
npm config set //registry.example.com/:_authToken §
aws configure set aws_secret_access_key §
export AWS_SECRET_ACCESS_KEY=§ && aws s3 ls
PGPASSWORD=§ psql -h db
MYSQL_PWD=§ mysql shop
DB_PASS="§"; npm start
STRIPE_KEY_LIVE=§ npm start
docker run -e "API_TOKEN=§" -e "MODE=dev" shop
kubectl create secret generic db --from-literal=password=§
python -c "connect(user='dev', password='§')"
node -e "login({ apiKey: '§', retries: 2 })"
psql -c "ALTER USER shop WITH PASSWORD '§'"
sqlcmd "Server=db;Password=§;Encrypt=true"
curl https://hooks.slack.com/services/§`);

test('a labelled secret is hidden, and nothing else', () => {
  for (const line of LABELLED) {
    const hidden = line.replace('§', '[redacted]');
    assert.equal(redact(line.replace('§', SECRET)), hidden);
    assert.equal(redact(hidden), hidden);
  }
});

test('a secret is hidden whole, however it is quoted', () => {
  const words = [`"q7Vx 2Lm9"`, `'q7Vx;2Lm9'`, String.raw`q7Vx\ 2Lm9`, `"q7Vx"'2Lm9'`, `q7Vx"2Lm9"`, `$'q7Vx 2Lm9'`];
  for (const word of [...words, String.raw`"q7Vx\"2Lm9"`, String.raw`'q7Vx'\''2Lm9'`, `'$q7Vx2Lm9'`]) {
    assert.match(
      redact(`deploy --password ${word} --force`),
      /^deploy --password ["']?\[redacted\]["']? --force$/,
      word,
    );
  }
});

test('a vendor format is hidden without a label', () => {
  // Put together here, so that no scanner takes this file for a leak.
  const body = SECRET.repeat(3);
  const prefixes = 'ghp_ github_pat_ glpat- npm_ hf_ sk- sk-ant-api03- sk_live_ xoxb- pypi- AIza ya29.'.split(' ');
  const others = [
    `AKIA${SECRET.toUpperCase()}`,
    `eyJ${body}.${body}.${body}`,
    `assent_agent_${body.slice(0, 43)}`,
    ['BEGIN', 'END'].map((edge) => `-----${edge} OPENSSH PRIVATE KEY-----`).join(`\n${body}\n`),
  ];
  for (const secret of [...prefixes.map((prefix) => prefix + body), ...others])
    assert.equal(redact(`use ${secret} now`), 'use [redacted] now');
});

test('ordinary commands stay as they are', () => {
  const ordinary = lines(String.raw`
git commit -m "Fix the password reset and the token refresh"
git commit -m "Explain bearer authentication"
git checkout 3f786850e387550fdab836ed7e6dc881de23001b
git push -u origin feature/auth-token
git log --author=dev --grep=secret
git clone ssh://git@git.example.com:2222/shop.git
grep -rn "password" src/auth
rg 'token:' src
npm run test:auth -- --watch
npm run auth:setup
npm install @shop/auth-client sk-learn-compatible-estimators
echo $npm_package_config_directory
pytest tests/test_auth.py::test_token_expiry -k password
cargo test auth::token::refresh
curl -H "Authorization: Bearer $API_TOKEN" https://api.example.com
curl http://localhost:3000/users/@dev
export GITHUB_TOKEN=$(gh auth token)
API_KEY="$API_KEY" npm start
TOKEN_FILE=/run/secrets/token AUTH_URL=https://id.example.com npm start
OLDPWD=/home/dev BYPASS=cache USE_AUTH=false make
docker login --password-stdin registry.example.com
docker run -u 1000:1000 -p 8080:80 shop
psql --no-password shop
mysql -u root -p shop
mkdir -p secrets/keys
sort --key=2 names.txt
generate --max-tokens 4096 --cache-key build-linux
ssh-keygen -t ed25519 -f deploy_key
kubectl get secret shop-db -o yaml`);
  for (const line of ordinary) assert.equal(redact(line), line);
});

test('a secret that one text labels is hidden in the others', () => {
  const hide = redactorFor([`TOKEN=${SECRET}; PASSPHRASE='plum wagon'; run`]);
  assert.equal(hide(`/srv/x${SECRET}y/file`), '/srv/x[redacted]y/file');
  assert.equal(hide(`${SECRET.toLowerCase()}.example.com`), '[redacted].example.com');
  assert.equal(hide(`"run ${SECRET.slice(0, 9)}…" asks`), '"run [redacted]…" asks');
  assert.equal(hide('run plum --then wagon'), 'run [redacted] --then [redacted]');
  assert.equal(hide('run plumbing'), 'run plumbing');
});

test('a heredoc that writes a file is kept as its size and hash', () => {
  const summary = `[8 bytes, sha256 ${hash('sha256', 'one\ntwo\n')}]`;
  for (const line of [
    `cat > a.txt <<'EOF'\n§\nEOF\nnpm test`,
    `mkdir -p src && cat <<END >> src/a.txt && ls\n§\nEND`,
    `sudo tee /etc/a.conf <<"EOF" >/dev/null\n§\nEOF`,
    `cat <<EOF | sudo tee a.txt\n§\nEOF`,
    `bash -c 'cat > a.txt <<EOF\n§\nEOF'`,
    `cat > a <<A\n§\nA\ncat > b <<B\n§\nB`,
    `cat > unclosed <<EOF\n§`,
  ]) {
    assert.equal(withoutWrittenText(line.replaceAll('§', 'one\ntwo')), line.replaceAll('§', summary));
  }
  assert.equal(withoutWrittenText('cat >a <<-EOF\n\tone\n\ttwo\n\tEOF'), `cat >a <<-EOF\n${summary}\n\tEOF`);
});

test('a heredoc that is run, or is an argument, stays', () => {
  for (const line of [
    `python3 - <<'EOF' > out.txt\nprint(1)\nEOF`,
    `cat <<EOF | sh > out.txt\nrm a\nEOF`,
    `cat a > b; bash <<EOF\nrm a\nEOF`,
    `git commit -m "$(cat <<'EOF'\nFix the total\nEOF\n)"`,
  ]) {
    assert.equal(withoutWrittenText(line), line);
  }
});
