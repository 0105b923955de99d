@echo off
rem The packaged command: the app's own binary serves as Node. This file lies in resources\bin.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Assent.exe" "%~dp0..\app.asar\out\main\assent.js" %*
exit /b %errorlevel%
