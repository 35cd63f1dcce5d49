# Returns the path of a working dowse, and installs one first if there is none.
# Looks at DOWSE_BIN, then PATH, then the install folder. Remarks go to stderr.
# Every skill holds a copy: edit scripts/skill/find-dowse.ps1 and run "deno task stamp".
$ErrorActionPreference = 'Stop'

function Test-Dowse([string]$Path) {
  try { "$(& $Path --version 2>$null)" -match '^dowse \d+\.\d+\.\d+' } catch { $false }
}

# The first of these paths or command names that is this project's dowse.
function Select-Dowse([string[]]$Names) {
  foreach ($name in $Names) {
    if ($name -match '[\\/]') {
      $paths = @(Convert-Path -LiteralPath $name -ErrorAction Ignore)
    } else {
      $paths = @(Get-Command $name -CommandType Application -ErrorAction Ignore | ForEach-Object Path)
    }
    foreach ($path in $paths) {
      if (Test-Dowse $path) { return $path }
    }
  }
}

if ($env:DOWSE_BIN) {
  $found = Select-Dowse $env:DOWSE_BIN
  if ($found) { return $found }
  throw "Cannot use DOWSE_BIN `"$env:DOWSE_BIN`": it does not answer --version as dowse. Correct or unset it."
}

$folder = $env:DOWSE_INSTALL_DIR
if (-not $folder) { $folder = [IO.Path]::Combine($HOME, '.local', 'bin') }
$installed = 'dowse.exe', 'dowse.cmd', 'dowse' | ForEach-Object { [IO.Path]::Combine($folder, $_) }
$found = Select-Dowse (@('dowse') + $installed)
if ($found) { return $found }

[Console]::Error.WriteLine('dowse is not installed; running the installer.')
if ($env:OS -eq 'Windows_NT' -or [Environment]::OSVersion.Platform -eq 'Win32NT') {
  $remarks = & (Join-Path $PSScriptRoot 'install.ps1') -NoSkills
} else {
  $remarks = & sh (Join-Path $PSScriptRoot 'install.sh') --no-skills
}
$remarks | ForEach-Object { [Console]::Error.WriteLine("$_") }
$found = Select-Dowse $installed
if ($found) { return $found }
throw 'Cannot find dowse, and it could not be installed. Install it, or set DOWSE_BIN to its path.'
