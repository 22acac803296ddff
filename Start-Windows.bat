@echo off
rem Starts the table on a double click. Options are passed on to `companion`.
setlocal
cd /d "%~dp0"
set "PATH=%PATH%;%USERPROFILE%\.local\bin"

set "WHY=The rest of the program is missing. Right-click the ZIP, choose Extract All, and start it from that folder."
if not exist uv.lock goto stop

uv --version >nul 2>&1
if not errorlevel 1 goto install
echo One thing is missing: uv, a free tool that fetches Python and this program's libraries.
set "ANSWER=n"
set /p "ANSWER=Fetch and install it from astral.sh now? Type y and press Enter: "
if /i "%ANSWER:~0,1%"=="y" powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
set "WHY=uv is not installed. See https://docs.astral.sh/uv/getting-started/installation/ and start again."
uv --version >nul 2>&1
if errorlevel 1 goto stop

:install
if not exist .venv echo The first start fetches about 130 MB. After that, no internet is needed.
set "WHY=The libraries could not be installed; the reason is above. It needs the internet once, and 64-bit Windows."
rem OneDrive refuses the links that uv would make to its cache.
set "UV_LINK_MODE=copy"
uv sync --frozen --no-dev --inexact
if errorlevel 1 goto stop

echo If Windows asks about its firewall, allow Python, or the phone and the tablet cannot join.
echo If you once chose Cancel there: run wf.msc, delete the red Python lines under Inbound Rules, and start again.
set "WHY=The table has stopped; the reason is above."
rem As a module, since Smart App Control blocks the unsigned companion.exe.
uv run --no-sync python -m companion %*
if errorlevel 1 goto stop
exit /b 0

:stop
echo.
echo %WHY%
pause
exit /b 1
