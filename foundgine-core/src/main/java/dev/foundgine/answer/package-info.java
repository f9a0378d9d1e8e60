/** What a caller gets back, and the refusal with which any stage can end a request. */
package dev.foundgine.answer;
