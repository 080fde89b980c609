class {{.Class}} < Formula
  desc "{{.Description}}"
  homepage "{{.Homepage}}"
  version "{{.Version}}"
  license {{.Licence}}
{{range $system, $archives := .Systems}}
  on_{{$system}} do
{{- range $archives}}
    on_{{.CPU}} do
      url "{{.URL}}"
      sha256 "{{.SHA256}}"
    end
{{- end}}
  end
{{end}}
  def install
    bin.install "{{.Program}}"
    man1.install "man/{{.Program}}.1"
    bash_completion.install "completions/{{.Program}}.bash" => "{{.Program}}"
    fish_completion.install "completions/{{.Program}}.fish"
    zsh_completion.install "completions/_{{.Program}}"
    prefix.install Dir["LICENSE*", "NOTICE"]
  end

  def caveats
    "Run `{{.Program}} init -g` to register it with your coding agents."
  end

  test do
    assert_match version.to_s, shell_output("#{bin}/{{.Program}} --version")
    assert_match "git", shell_output("#{bin}/{{.Program}} plugin list")
  end
end
