# Checks the watches of watches.yaml every hour, and keeps their store on the branch "store".
# Save it as .github/workflows/wrapwatch.yml in a private repository.
name: wrapwatch

on:
  schedule:
    - cron: "17 * * * *"
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

# One run at a time, since each starts from the store of the last.
concurrency: wrapwatch

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 50
    env:
      # wrapwatch's git address with a commit, as in git+https://HOST/wrapwatch.git#COMMIT
      SOURCE: ${{ vars.WRAPWATCH_SOURCE }}
    steps:
      - name: Refuse a public repository, since a store holds cookies and whole pages
        env:
          GH_TOKEN: ${{ github.token }}
        run: test "$(gh api "repos/$GITHUB_REPOSITORY" --jq .private)" = true
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/cache@v4
        with:
          path: ~/wrapwatch
          key: wrapwatch-${{ vars.WRAPWATCH_SOURCE }}
      - name: Install wrapwatch
        run: |
          cd "$RUNNER_TEMP"
          if [ ! -x ~/wrapwatch/bin/wrapwatch ]; then
            npm install --global --prefix ~/wrapwatch "$(npm pack --silent "${SOURCE:?Set the variable WRAPWATCH_SOURCE}")"
          fi
          echo ~/wrapwatch/bin >> "$GITHUB_PATH"
          echo "WRAPWATCH_HOME=$RUNNER_TEMP/store" >> "$GITHUB_ENV"
      - name: Restore the store
        id: restore
        run: |
          mkdir -m 700 "$WRAPWATCH_HOME"
          kept=$(git ls-remote origin refs/heads/store)
          if [ -n "$kept" ]; then
            git fetch --quiet --depth 1 origin refs/heads/store
            git archive FETCH_HEAD | tar -x -C "$WRAPWATCH_HOME"
          fi
      - name: Apply the file, and check what is due
        timeout-minutes: 40
        env:
          # A line for each ${env:NAME} in watches.yaml.
          NTFY_TOPIC: ${{ secrets.NTFY_TOPIC }}
        run: |
          status=0
          wrapwatch apply watches.yaml || status=$?
          wrapwatch run --once || status=$?
          exit "$status"
      - name: Keep the store, whatever became of the checks
        if: always() && steps.restore.outcome == 'success'
        run: |
          export GIT_INDEX_FILE="$RUNNER_TEMP/index"
          git --work-tree "$WRAPWATCH_HOME" add --all --force
          commit=$(git -c user.name=wrapwatch -c user.email=wrapwatch@localhost commit-tree "$(git write-tree)" -m Store)
          git push --quiet --force origin "$commit:refs/heads/store"
