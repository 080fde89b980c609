# Publishes a release when a tag such as v1.2.3 is pushed. docs/CONTRIBUTING.md lists what it needs.
# Each destination has a job of its own, so that one that failed can be run again.
name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - run: make test
      - name: Check that the tag is the program's version
        run: bin/wtk --version | grep -Fw "${GITHUB_REF_NAME#v}"
      - run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          include-hidden-files: true

  github:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
      - name: Publish the archives, packages and install script
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes wtk* install.sh SHA256SUMS

  npm:
    needs: github
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Publish the npm packages
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          sh cmd/internal/dist/packaging/npm/publish.sh dist/npm --provenance

  repositories:
    needs: github
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { folder: homebrew, repository: homebrew-tap }
          - { folder: claude, repository: claude-plugins }
    steps:
      - uses: actions/checkout@v5
        with:
          repository: ${{ github.repository_owner }}/${{ matrix.repository }}
          token: ${{ secrets.PUBLISH_TOKEN }}
          path: published
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - name: Push the formulae or the marketplace
        working-directory: published
        env:
          FOLDER: ${{ matrix.folder }}
        run: |
          cp -R "../dist/$FOLDER/." .
          git add --all
          git diff --cached --quiet && exit
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit --message "Release wtk $GITHUB_REF_NAME"
          git push
