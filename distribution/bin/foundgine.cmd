@echo off
rem Runs Foundgine on Windows, with the Java in JAVA_HOME or on the PATH, which must be 21 or newer.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" "@%~dp0jvm.options" %FOUNDGINE_JAVA_OPTS% -jar "%~dp0..\foundgine.jar" %*
exit /b %ERRORLEVEL%
