@echo off
rem The gyre command of a distribution, for Windows. It needs a JDK 25, in JAVA_HOME or on PATH.
setlocal
set "gyre_home=%~dp0.."
set "gyre_java=java"
if defined JAVA_HOME set "gyre_java=%JAVA_HOME%\bin\java.exe"
"%gyre_java%" "@%gyre_home%\jvm\java.options" -cp "%gyre_home%\lib\*" --upgrade-module-path "%gyre_home%\compiler" --add-modules jdk.graal.compiler -XX:-FlightRecorder "-Dgyre.launcher=%~f0" %GYRE_JAVA_OPTS% dev.gyre.cli.Main %*
exit /b %ERRORLEVEL%
