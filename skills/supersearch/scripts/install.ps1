<#
.SYNOPSIS
Installs dowse, the xsearch command, and the skills for the agent hosts that are present.
Needs Windows PowerShell 5.1 or later, and no administrator.
.PARAMETER Version
This release instead of the latest (DOWSE_VERSION).
.PARAMETER Dir
Where to install; default ~\.local\bin (DOWSE_INSTALL_DIR).
.PARAMETER Mirror
Download from this folder of release files (DOWSE_MIRROR).
.PARAMETER Archive
Install this archive; SHA256SUMS must be beside it.
.PARAMETER FromSource
Build from a checkout; needs Deno or Node.
.PARAMETER NoSkills
Leave the agent skills alone.
.PARAMETER AddToPath
Add the folder to your user PATH.
.PARAMETER Uninstall
Remove the program and its skills; keep settings, cache and notes.
.NOTES
Every skill holds a copy: edit scripts/install.ps1 and run "deno task stamp".
#>
[CmdletBinding(PositionalBinding = $false)]
param(
  [string]$Version = $env:DOWSE_VERSION,
  [string]$Dir = $env:DOWSE_INSTALL_DIR,
  [string]$Mirror = $env:DOWSE_MIRROR,
  [string]$Archive,
  [switch]$FromSource,
  [switch]$NoSkills,
  [switch]$AddToPath,
  [switch]$Uninstall
)

# One block, so that under Invoke-Expression a cut-off script runs nothing and no setting leaks.
& {
  $ErrorActionPreference = 'Stop'
  $ProgressPreference = 'SilentlyContinue'

  # "deno task stamp" writes these two.
  $REPOSITORY = ''
  $DENO_VERSION = '2.9.6'

  $asset = 'dowse-x86_64-pc-windows-msvc.zip'
  $buildCommand = 'powershell -ExecutionPolicy Bypass -File scripts\install.ps1 -FromSource'

  function Get-FullPath([string]$Path) {
    $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Path)
  }

  # Windows PowerShell turns a program's stderr into errors, so they must not stop the script here.
  function Invoke-Program([string]$Program, [string[]]$Arguments) {
    $ErrorActionPreference = 'Continue'
    try {
      $lines = & $Program @Arguments 2>&1 | ForEach-Object { "$_" }
      @{ Ok = $LASTEXITCODE -eq 0; Text = ($lines -join "`n").Trim() }
    } catch {
      @{ Ok = $false; Text = $_.Exception.Message }
    }
  }

  function Assert-Platform {
    if ($env:OS -ne 'Windows_NT' -and [Environment]::OSVersion.Platform -ne 'Win32NT') {
      throw 'This installer is for Windows. On macOS and Linux, run install.sh.'
    }
    # A 32-bit PowerShell names the real processor in the first. Arm runs the x64 build.
    $cpu = @($env:PROCESSOR_ARCHITEW6432, $env:PROCESSOR_ARCHITECTURE) -match '.' | Select-Object -First 1
    if ($cpu -and $cpu -notin 'AMD64', 'ARM64') {
      throw "Cannot install on Windows on ${cpu}: releases need 64-bit Windows."
    }
  }

  function Get-ReleaseUrl {
    if ($Mirror) {
      # The checksums come the same way as the archive, so that way must be a safe one.
      if ("$Mirror/" -match '^(https://|http://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?/)') {
        return $Mirror.TrimEnd('/')
      }
      throw 'Cannot use that mirror: expected an https:// address, or http:// on this machine.'
    }
    if (-not $REPOSITORY) {
      throw ('Cannot download dowse: it has no public address yet. ' +
        "Install it from a checkout instead (this needs Deno or Node): $buildCommand")
    }
    if ($Version) { return "https://github.com/$REPOSITORY/releases/download/v$Version" }
    "https://github.com/$REPOSITORY/releases/latest/download"
  }

  function Save-ReleaseFile([string]$Name) {
    try {
      [Net.ServicePointManager]::SecurityProtocol = [Net.ServicePointManager]::SecurityProtocol -bor 3072 # TLS 1.2
      # Not -OutFile, which reads brackets in a path as a pattern.
      $reply = Invoke-WebRequest -UseBasicParsing -TimeoutSec 600 -Uri "$base/$Name"
      $bytes = $reply.RawContentStream.ToArray()
      $promised = @($reply.Headers['Content-Length'])[0]
      if ($promised -and $bytes.Length -lt [long]$promised) { throw 'the download was cut off' }
      [IO.File]::WriteAllBytes((Join-Path $stage $Name), $bytes)
    } catch {
      throw ("Cannot download ${Name}: $($_.Exception.Message.TrimEnd('.')). " +
        'Nothing was changed. Check the network, the version and any mirror, then try again.')
    }
  }

  # Checks an archive against the SHA256SUMS beside it, and returns the unpacked program.
  function Expand-Verified([string]$Path) {
    $name = [IO.Path]::GetFileName($Path)
    $sums = Join-Path ([IO.Path]::GetDirectoryName($Path)) 'SHA256SUMS'
    if (-not [IO.File]::Exists($Path)) { throw "Cannot read `"$Path`": no such file." }
    if (-not [IO.File]::Exists($sums)) {
      throw "Cannot verify ${name}: there is no SHA256SUMS beside it. Nothing was changed."
    }
    $pattern = '(?m)^\s*(\w{64})[ \t]+\*?(\./)?' + [regex]::Escape($name) + '\s*$'
    if ([IO.File]::ReadAllText($sums) -notmatch $pattern) {
      throw "Cannot verify ${name}: SHA256SUMS has no checksum for it. Nothing was changed."
    }
    $expected = $Matches[1].ToLower()
    $digest = [Security.Cryptography.SHA256]::Create().ComputeHash([IO.File]::ReadAllBytes($Path))
    $actual = [BitConverter]::ToString($digest).Replace('-', '').ToLower()
    if ($actual -ne $expected) {
      throw ("Cannot use ${name}: its checksum is $actual, not $expected. " +
        'It is damaged or has been tampered with. Nothing was changed.')
    }
    $folder = Join-Path $stage 'unpacked'
    try {
      Add-Type -AssemblyName System.IO.Compression.FileSystem
      [IO.Compression.ZipFile]::ExtractToDirectory($Path, $folder)
    } catch {
      throw "Cannot unpack dowse from $name. Nothing was changed."
    }
    Join-Path $folder 'dowse.exe'
  }

  # Builds the checkout into a folder. Another version of Deno than the pinned one is the last resort.
  function Invoke-Build([string]$Folder) {
    $places = @($PWD.ProviderPath)
    if ($PSScriptRoot) { $places = "$PSScriptRoot/..", "$PSScriptRoot/../../..", $PWD.ProviderPath }
    $checkout = $places | Where-Object {
      [IO.File]::Exists("$_/scripts/compile.ts") -and [IO.Directory]::Exists("$_/skills/supersearch")
    } | Select-Object -First 1
    if (-not $checkout) { throw 'Cannot find a checkout: run this in the folder of a dowse clone.' }
    $run = 'run', '--quiet', '--allow-all', '--config', "$checkout/deno.json",
      "$checkout/scripts/release/from_source.ts", $Folder, '.exe'
    $deno = Invoke-Program deno '--version'
    $npx = Get-Command npx.cmd, npx -CommandType Application -ErrorAction Ignore | Select-Object -First 1
    if ($npx -and -not $deno.Text.StartsWith("deno $DENO_VERSION ")) {
      return Invoke-Program $npx.Path (@('--yes', "deno@$DENO_VERSION") + $run)
    }
    if (-not $deno.Ok) { throw "Cannot build dowse: that needs Deno $DENO_VERSION or Node, and neither is installed." }
    Invoke-Program deno $run
  }

  function Assert-Runs([string]$Program, [string[]]$Arguments) {
    $reply = Invoke-Program $Program (@($Arguments | Where-Object { $_ }) + '--version')
    if (-not $reply.Ok -or $reply.Text -notmatch '^dowse \d') {
      throw "Cannot install: the new program does not run here ($($reply.Text)). Nothing was changed."
    }
    if ($Version -and $reply.Text -ne "dowse $Version") {
      throw "Cannot install version ${Version}: these files are $($reply.Text). Nothing was changed."
    }
    $reply.Text
  }

  # A running program cannot be overwritten or deleted, but it can be renamed.
  function Move-Aside([string]$Path) {
    $aside = Join-Path $Dir ".dowse-old.$([guid]::NewGuid())"
    if (Test-Path -LiteralPath $Path) {
      Move-Item -LiteralPath $Path -Destination $aside -Force
      $aside
    }
  }

  function Move-Into([string]$Source, [string]$Name) {
    $target = Join-Path $Dir $Name
    $aside = Move-Aside $target
    try {
      [IO.Directory]::Move($Source, $target)
    } catch {
      if ($aside) { [IO.Directory]::Move($aside, $target) }
      throw
    }
  }

  # The names that an earlier run of this installer wrote.
  function Get-InstalledNames {
    if ([IO.File]::Exists($record)) {
      [IO.File]::ReadAllLines($record) -match '^((dowse|xsearch)\.(exe|cmd)|\.dowse-bundle)$'
    }
  }

  # Puts the staged files, by their final names, in the place of the earlier install.
  function Install-Files([Collections.Specialized.OrderedDictionary]$Files) {
    $before = @(Get-InstalledNames)
    foreach ($name in 'xsearch.exe', 'xsearch.cmd') {
      if ($name -in $before -or -not [IO.File]::Exists((Join-Path $Dir $name))) { continue }
      "Kept $(Join-Path $Dir $name), which is another program. Use `"dowse xsearch`", or remove it and install again."
      $Files.Remove('xsearch.exe')
      $Files.Remove('xsearch.cmd')
    }
    foreach ($name in $Files.Keys) { Move-Into $Files[$name] $name }
    $before | Where-Object { -not $Files.Contains($_) } | ForEach-Object { $null = Move-Aside (Join-Path $Dir $_) }
    [IO.File]::WriteAllLines($record, [string[]](@('dowse install record 1') + $Files.Keys))
  }

  function Install-Executable([string]$Program) {
    $reported = Assert-Runs $Program
    # Under this name dowse runs its xsearch command. A script would have to quote the arguments again.
    $xsearch = Join-Path $stage 'xsearch.exe'
    [IO.File]::Copy($Program, $xsearch)
    Install-Files ([ordered]@{ 'dowse.exe' = $Program; 'xsearch.exe' = $xsearch })
    "Installed $reported at $(Join-Path $Dir 'dowse.exe')"
  }

  function Install-Bundle([string]$Bundle) {
    $run = 'run', '--quiet', '--no-config', '--no-lock', '--allow-all'
    $reported = Assert-Runs (Join-Path $Bundle 'deno.exe') ($run + (Join-Path $Bundle 'main.js'))
    $files = [ordered]@{ '.dowse-bundle' = $Bundle }
    $launch = "@`"%~dp0.dowse-bundle\deno.exe`" $run `"%~dp0.dowse-bundle\main.js`""
    foreach ($entry in @('dowse.cmd', '%*'), @('xsearch.cmd', 'xsearch %*')) {
      $files[$entry[0]] = Join-Path $stage $entry[0]
      [IO.File]::WriteAllText($files[$entry[0]], "@setlocal`r`n@set DENO_NO_UPDATE_CHECK=1`r`n$launch $($entry[1])`r`n")
    }
    Install-Files $files
    "Installed $reported at $(Join-Path $Dir 'dowse.cmd')"
  }

  function Install-FromSource {
    'Building dowse from source'
    $folder = Join-Path $stage 'built'
    $built = Invoke-Build $folder
    if (-not $built.Ok) { throw "$($built.Text)`nCannot build dowse. Nothing was changed." }
    if ($built.Text) { $built.Text }
    $program = Join-Path $folder 'dowse.exe'
    if ([IO.File]::Exists($program)) { Install-Executable $program } else { Install-Bundle $folder }
  }

  function Find-Installed {
    'dowse.exe', 'dowse.cmd' | ForEach-Object { Join-Path $Dir $_ } |
      Where-Object { [IO.File]::Exists($_) } | Select-Object -First 1
  }

  function Invoke-Skills([string]$Action, [string]$OnFailure) {
    if ($NoSkills) { return }
    $reply = Invoke-Program (Find-Installed) 'skills', $Action
    $reply.Text
    if (-not $reply.Ok) { $OnFailure }
  }

  # What a running program still holds is left for the next run.
  function Remove-Leftovers {
    Get-ChildItem -LiteralPath $Dir -Force -Filter '.dowse-old.*' |
      ForEach-Object { try { Remove-Item -LiteralPath $_.FullName -Recurse -Force } catch { } }
  }

  function Add-ToUserPath {
    # Read and written unexpanded, so that entries such as %USERPROFILE%\bin stay as they are.
    $key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
    $entries = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' -match '.')
    if ($Dir -notin $entries) { $key.SetValue('Path', (($entries + $Dir) -join ';'), 'ExpandString') }
    $key.Close()
    # Any change through this call tells running programs to read the environment again.
    [Environment]::SetEnvironmentVariable('DOWSE_INSTALLING', [NullString]::Value, 'User')
    "Added $Dir to your PATH. Open a new terminal to use it."
  }

  function Show-PathAdvice {
    $entries = "$env:PATH".Split([IO.Path]::PathSeparator) | ForEach-Object { $_.TrimEnd('\', '/') }
    if ($Dir -in $entries) { return }
    ''
    "$Dir is not on your PATH. Install again with -AddToPath to add it, or for this terminal run:"
    "  `$env:PATH = '$($Dir.Replace("'", "''"))$([IO.Path]::PathSeparator)' + `$env:PATH"
  }

  function Uninstall-Dowse {
    if (-not (Find-Installed)) { throw "Cannot uninstall: there is no dowse in $Dir. Name its folder with -Dir." }
    Invoke-Skills 'uninstall' 'Some skills were left in place.'
    @(Get-InstalledNames) + 'dowse.exe' | ForEach-Object { $null = Move-Aside (Join-Path $Dir $_) }
    [IO.File]::Delete($record)
    Remove-Leftovers
    "Removed dowse from $Dir. Settings, the cache and your notes were kept."
  }

  function Install-Dowse {
    if (-not $Archive -and -not $FromSource) { $base = Get-ReleaseUrl }
    # Staging beside the target keeps the last step a rename within one volume.
    $stage = Join-Path $Dir ".dowse-install.$([guid]::NewGuid())"
    try { $null = [IO.Directory]::CreateDirectory($stage) } catch {
      throw "Cannot write to $Dir. Name another folder with -Dir."
    }
    try {
      if ($FromSource) {
        Install-FromSource
      } elseif ($Archive) {
        Install-Executable (Expand-Verified (Get-FullPath $Archive))
      } else {
        "Downloading $asset"
        Save-ReleaseFile 'SHA256SUMS'
        Save-ReleaseFile $asset
        Install-Executable (Expand-Verified (Join-Path $stage $asset))
      }
    } finally {
      try { [IO.Directory]::Delete($stage, $true) } catch { "Could not remove $stage; it can be deleted." }
    }
    Remove-Leftovers
    Invoke-Skills 'install' 'dowse works, but not every skill was installed.'
    if ($AddToPath) { Add-ToUserPath } else { Show-PathAdvice }
  }

  try {
    if (@($Archive, $FromSource, $Uninstall | Where-Object { $_ }).Count -gt 1) {
      throw 'Use only one of -Archive, -FromSource and -Uninstall.'
    }
    $Version = $Version -replace '^(v|latest$)', ''
    if ($Version -notmatch '^(\d[0-9A-Za-z.-]*)?$') { throw "Cannot use `"$Version`" as a version: expected X.Y.Z." }
    if (-not $Dir) { $Dir = [IO.Path]::Combine($HOME, '.local', 'bin') }
    $Dir = (Get-FullPath $Dir).TrimEnd('\', '/')
    $record = Join-Path $Dir '.dowse-installed'
    Assert-Platform
    if ($Uninstall) { Uninstall-Dowse } else { Install-Dowse }
  } catch {
    # From a file, a plain line and an exit code. Under Invoke-Expression, exit would close the terminal.
    if (-not $PSCommandPath) { throw }
    [Console]::Error.WriteLine($_.Exception.Message)
    exit 1
  }
  if ($PSCommandPath) { exit 0 }
}
